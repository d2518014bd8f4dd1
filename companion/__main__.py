from companion.commands.cli import main

raise SystemExit(main())
