#!/usr/bin/env bash
# Builds the systems that the virtual machine boots, under $1. Run as root on 64-bit Arm.
# All installing is native, in a chroot; only the boot is emulated.
#
#   systems.sh WORK build             everything that does not depend on the project's code
#   systems.sh WORK inside ROOT CODE  run shell code in one of the systems
# shellcheck disable=SC2016 # Code in single quotes is for another system's shell.
set -euo pipefail

work=$1 guest=$(dirname "$(readlink -f "$0")")/guest
tools=$work/tools

inside() {
    unshare --mount sh -c 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"
        exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
            DEBIAN_FRONTEND=noninteractive bash -ec "$1"' "$@"
}

# Let a system reach its packages in the way that this machine does.
share_network_settings() {
    local index
    cp --remove-destination /etc/hosts /etc/resolv.conf "$1/etc"
    cp "${PIP_CERT:-${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}}" "$1/etc/ssl/host.pem"
    {
        apt-config dump Acquire::http Acquire::https
        echo 'Acquire::https::CaInfo "/etc/ssl/host.pem";'
    } >"$1/etc/apt/apt.conf.d/90host"
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    printf '%s\n' '[global]' 'cert = /etc/ssl/host.pem' ${index:+"index-url = $index"} >"$1/etc/pip.conf"
}

# clean-SUITE: the least that a newcomer would start from. It has no Python.
clean_system() {
    local root=$work/clean-$1 mirror
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase --include=ca-certificates,dbus,git,sudo,systemd,systemd-sysv \
        "$1" "$root" ${mirror:+"$mirror"}
    share_network_settings "$root"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/fast"
    install -m 755 <(printf '#!/bin/sh\nexit 101\n') "$root/usr/sbin/policy-rc.d"
    echo 'player ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/player"
    inside "$root" 'useradd --create-home --shell /bin/bash player; echo player:meeple1 | chpasswd
        apt-get clean'
}

# One kernel and one QEMU, both Trixie's, serve both systems: Bookworm's QEMU hangs.
# They are built apart, so that no compiler reaches a system under test.
kernel_and_qemu() {
    cp -a "$work/clean-trixie" "$tools"
    install -D -t "$tools/m" "$guest/panel_light.c" "$guest/unsign.py"
    mkdir -p "$tools/etc/initramfs-tools/conf.d"
    echo MODULES=list >"$tools/etc/initramfs-tools/conf.d/small"
    inside "$tools" 'apt-get update
        apt-get install -y --no-install-recommends linux-image-arm64 initramfs-tools \
            qemu-system-arm linux-headers-arm64 linux-source make gcc libc6-dev swig xz-utils \
            python3-dev python3-pip python3-setuptools
        # Debian builds neither gpio-sim nor lgpio, which the baseline and release 1.0 use.
        cd /m; source=$(basename /usr/src/linux-source-*.tar.xz .tar.xz)
        tar xf /usr/src/$source.tar.xz --occurrence=1 --strip-components=3 \
            $source/drivers/gpio/gpio-sim.c $source/kernel/irq/irq_sim.c
        sed -i "s/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/" irq_sim.c
        printf "#include <linux/module.h>\nMODULE_LICENSE(\"GPL\");\n" >>irq_sim.c
        echo "obj-m := gpio-sim.o irq_sim.o panel_light.o" >Makefile
        make -j2 -C /lib/modules/*/build M=/m modules
        install -D -t "$(echo /lib/modules/*)/extra" *.ko
        PYPI=1 CFLAGS="-O2 -std=gnu11" pip install --no-build-isolation --target /lgpio lgpio==0.2.2.0
        python3 unsign.py /lib/modules; depmod $(ls /lib/modules)
        printf "%s\n" virtio_pci virtio_blk ext4 crc32c_generic >/etc/initramfs-tools/modules
        update-initramfs -u'
    cp "$tools"/boot/vmlinuz-* "$work/vmlinuz"
    cp "$tools"/boot/initrd.img-* "$work/initrd"
    local libs=$tools/usr/lib/aarch64-linux-gnu
    install -m 755 /dev/stdin "$work/qemu" <<END
#!/bin/sh
QEMU_MODULE_DIR=$libs/qemu exec $libs/ld-linux-aarch64.so.1 --library-path $libs \
    $tools/usr/bin/qemu-system-aarch64 -L $tools/usr/share/qemu \
    -cpu cortex-a72 -smp 2 -m 1024 -nic none -display none "\$@"
END
}

# board NAME REVISION LABEL...: gpiozero wants a Pi's revision. The last chip is the header's.
board() {
    local label bank=0
    "$work/qemu" -M "virt,dumpdtb=$work/plain.dtb"
    {
        dtc -q -I dtb -O dts "$work/plain.dtb"
        echo '/ { /delete-node/ pl061@9030000; /delete-node/ gpio-keys; };' # QEMU's own pins
        echo "/ { system { linux,revision = <$2>; }; gpio-sim { compatible = \"gpio-simulator\";"
        for label in "${@:3}"; do
            echo "bank$((bank++)) { gpio-controller; #gpio-cells = <2>; ngpios = <54>;
                gpio-sim,label = \"$label\"; };"
        done
        echo '}; };'
    } | dtc -q -O dtb -o "$work/$1.dtb"
}

# SUITE: a clean system that boots, with what Raspberry Pi OS Lite has that bears on the app.
bootable_system() {
    local root=$work/$1
    cp -a "$work/clean-$1" "$root"
    mkdir -p "$root/lib/modules"
    cp -a "$tools"/lib/modules/* "$root/lib/modules"
    echo '/dev/vda / ext4 defaults,noatime 0 1' >"$root/etc/fstab"
    install -D -m 644 <(printf '%s\n' uinput gpio-sim panel_light) "$root/etc/modules-load.d/vm.conf"
    # The screen's driver is not in the initrd, and answers to the name of the Pi's.
    install -D -m 644 <(echo 'alias vc4 virtio_gpu') "$root/etc/modprobe.d/vm.conf"
    install -m 644 "$guest/vm-agent.service" "$root/etc/systemd/system"
    inside "$root" 'apt-get update
        apt-get install -y --no-install-recommends udev kmod procps kbd e2fsprogs login \
            libpam-systemd network-manager python3-evdev
        apt-get clean
        systemctl enable vm-agent; systemd-machine-id-setup
        systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service'
    if [[ $1 == trixie ]]; then cp "$tools"/lgpio/*lgpio*.{py,so} "$root/usr/lib/python3/dist-packages"; fi
}

build() {
    clean_system trixie
    clean_system bookworm
    kernel_and_qemu
    board pi4 0xc03111 pinctrl-bcm2711
    board pi5 0xd04170 gpio-brcmstb@107d508500 gpio-brcmstb@107d517c00 pinctrl-rp1
    bootable_system trixie
    bootable_system bookworm
}

"${@:2}"
