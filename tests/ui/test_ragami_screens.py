import pytest

DICE = "The six conflict dice"


def test_bursts_of_points_all_count(table):
    table.start("Ragami")
    table.wait(1)
    table.touch(*["+1 0"] * 4, after=0.05)
    table.press(*["seat2"] * 3, after=0.05)
    assert table.each("vp") == ["4", "3"]


def test_six_vp_and_four_conflicts_then_a_four_make_ten_and_five(table):
    table.start("Ragami", players=3)
    table.touch("+1 2", "vp 0", "6", "Set", "conflicts 0", "4", "Set", "Resolve 0", "die 4")
    assert [table.reads(name) for name in ("vp 0", "conflicts 0", "bonus 0")] == [
        "10",
        "5",
        "+7 at the end",
    ]
    assert table.reads("tags 1") == "fewest VP"


def test_a_two_with_two_demons_and_a_saint_costs_three_and_pays_two(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 1", "Calculator", "die 2", "demons 2", "saint 0")
    assert (table.reads("pay"), table.reads("sum")) == ("3", "Need 4, have 4")
    table.touch("Resolve")
    assert table.each("vp") == ["1", "2", "0", "0"]


def test_a_helper_and_the_power_die_make_it_up_and_the_helper_takes_cubes(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 1", "Calculator", "die 2", "demons 1", "helper 2", "pay", "I pay −")
    table.roll(3)
    table.touch("Resolve")
    assert table.each("vp") == ["0", "2", "0", "0"]
    assert table.reads("header") == "Ben resolved a 2 · Cyrus takes 2 cubes"


def test_neutral_pieces_add_power_and_pay_nobody(table):
    table.start("Ragami")
    table.touch(
        "Resolve 0", "Calculator", "die 5", "help", *["saint neutral"] * 2, "helper neutral"
    )
    assert table.reads("pay") == "1"
    table.touch("Resolve")
    assert (table.each("vp"), table.reads("header")) == (["5", "0"], "Ana resolved a 5")


def test_failure_scores_nothing(table):
    table.start("Ragami")
    table.touch("Resolve 0", "Calculator", "die 3", "pay", *["I pay −"] * 3, "power", "twice")
    table.touch("face 2", "face 0", "Failed")
    assert (table.each("vp"), table.each("conflicts")) == (["0", "0"], ["0", "0"])
    assert "discard the card that rolled twice" in table.reads("header")
    table.touch("Resolve 0", "Calculator", "die 3", "pay", "I pay −", "power", "face 0", "Failed")
    assert "nothing is spent" in table.reads("header")


def test_any_step_can_be_changed_and_the_later_ones_stay(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 0", "Calculator", "die 4", "demons 1", "saint 1", "pay", "I pay −")
    table.roll(4)
    table.touch("demons", "demons 2", "die", "die 3")
    steps = [table.reads(step) for step in ("die", "demons", "help", "pay", "power")]
    assert (steps, table.reads("sum")) == (["3", "2", "1", "3", "1"], "Need 5, have 5")
    table.touch("pay", "I pay +")
    assert table.reads("header") == "By the rules, nothing is added after the Power die"


def test_nobody_is_both_saint_and_helper(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 0", "saint 1", "Calculator", "die 4", "help", "helper 1")
    assert table.reads("help") == "2"
    assert len(table.page.controls) <= 14
    table.press("seat2")
    assert table.reads("help") == "1"
    table.touch("Resolve")
    assert table.reads("header") == "Ana resolved a 4 · Ben’s Saint +1"


@pytest.mark.parametrize(("players", "is_used"), [(2, False), (3, True)])
def test_two_players_hear_nothing_of_the_trailing_card(table, players, is_used):
    table.start("Ragami", players)
    table.touch(*(f"+1 {seat}" for seat in range(1, players)))
    assert ("tags 0" in table.page.readouts) == is_used
    table.touch("Resolve 0", "Calculator", "die 4", "pay")
    assert table.says("The last-place card gives you 4") == is_used
    assert table.says("last-place") == is_used


def test_the_checklist_takes_the_vp_that_it_invites(table):
    table.start("Ragami", details=["Rounds and chips"])
    table.touch("Next round", "action dice")
    assert "For a red 1, put any spare Demon" in table.reads("caption")
    table.touch("virtue to vp", "+1 0")
    assert "also move their Virtue die. It then shows 1" in table.reads("caption")
    table.press("seat2", "seat2", "seat2", "undo")
    table.touch("Undo")
    assert table.each("vp") == ["0 + 1 VP", "0 + 1 VP"]
    table.touch("start round", "chips 1")
    assert (table.each("vp"), table.reads("round")) == (["1", "1"], "Round 2")


def test_switching_the_dice_on_mid_game_asks_how_the_game_stands(table):
    table.start("Ragami", players=3)
    table.touch("+1 0", "Menu", "Details", DICE, "round +", "round +", "chips", "9", "Set")
    table.touch("first 1", "Set")
    table.roll(1, 2, 3)
    table.touch("Place", "Back")
    assert (table.reads("round"), table.reads("chips")) == ("Round 3", "9 chips left")
    assert table.reads("tags 1").startswith("starts")
    table.touch("Menu", "Players", "first 2", "Next round")
    assert table.reads("instruction") == "Ana starts the round"


def test_a_roll_never_fills_the_conflict_being_resolved(table):
    table.start("Ragami")
    table.touch("Resolve 0")
    table.roll(4)
    assert not table.play.steps
    assert "no die is waiting" in table.reads("header")
    table.touch("Calculator", "die 4", "demons 0")
    table.roll(1)
    assert table.reads("power") == "–"


def test_with_the_dice_on_chips_count_themselves(table):
    table.start("Ragami", players=4, details=[DICE])
    table.roll(6, 1, 2, 3, 4, 5)
    table.touch("Place", "Resolve 0", "die 4", "die 1", "die 3", "Next round")
    assert table.reads("instruction") == "Ben starts the round"
    table.touch("Next step")
    assert "The die that showed 6 leaves" in table.reads("caption")
    assert "“passage forbidden”" in table.reads("caption")
    table.touch("new conflicts")
    assert table.reads("instruction") == "Roll and place 2 conflict dice"
    table.roll(2)
    table.roll(2)
    table.touch("Start round")
    assert table.play.state.dice == (2, 4, 3, 2, 5, 6)
    assert (table.reads("round"), table.reads("chips")) == ("Round 2", "18 chips left")
    assert table.reads("vp 0") == "3"


def test_stray_presses_of_go_end_the_game_only_in_its_last_round(table):
    table.start("Ragami")
    table.press("seat1", "go")
    table.saved()
    assert table.reads("subtitle") == "Nobody has reached 30 VP yet"
    table.press("go")
    assert table.screen == "RagamiBoard"
    table.touch("vp 0", "3", "0", "Set")
    table.press("go", "go")
    assert table.play.state.finished


def test_the_last_round_is_announced_and_never_stops_play(table):
    table.start("Ragami", details=["Rounds and chips"])
    table.touch("vp 0", "2", "9", "Set")
    assert table.ring == table.control("Next round").id
    table.touch("+1 0")
    assert (table.reads("round"), table.cues[-1]) == ("Last round", "last_round")
    assert table.ring == table.control("End game").id
    table.touch("+1 0", "Menu", "Next round", "start round", "chips 1")
    assert (table.reads("vp 0"), table.reads("chips")) == ("31", "17 chips left")


def test_standings_so_far_can_be_hidden(table):
    table.start("Ragami")
    table.touch("Resolve 0", "die 1", "Menu", "If it ended now")
    assert table.each("total") == ["8", "0"]
    table.touch("Back", "Menu", "Details", "Standings so far", "Back")
    assert not table.says("+7")
    table.touch("Menu")
    assert not table.find("If it ended now")
