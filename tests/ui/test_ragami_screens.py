DICE = "The six conflict dice"


def test_bursts_of_points_all_count(table):
    table.start("Ragami")
    table.wait(1)
    table.touch(*["+1 0"] * 4, after=0.05)
    table.press(*["seat2"] * 3, after=0.05)
    assert table.each("vp") == ["4", "3"]


def test_six_vp_and_four_conflicts_then_a_four_make_ten_and_five(table):
    table.start("Ragami")
    table.touch("vp 0", "6", "Set", "conflicts 0", "4", "Set", "Resolve 0", "die 4")
    assert [table.reads(name) for name in ("vp 0", "conflicts 0", "bonus 0")] == ["10", "5", "+7"]
    assert table.reads("tags 1") == "trailing"


def test_a_two_with_two_demons_and_a_saint_costs_three_and_pays_two(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 1", "Calculator", "die 2", "Demons +", "Demons +", "saint 0")
    assert (table.reads("I pay"), table.reads("sum")) == ("3", "Need 4, have 4")
    table.touch("Resolve")
    assert table.each("vp") == ["1", "2", "0", "0"]


def test_a_helper_and_the_power_die_make_it_up_and_the_helper_takes_cubes(table):
    table.start("Ragami", players=4)
    table.touch("Resolve 1", "Calculator", "die 2", "Demons +", "helper 2", "I pay −")
    table.roll(1)
    table.touch("Resolve")
    assert table.each("vp") == ["0", "2", "0", "0"]
    assert table.reads("header") == "Ben resolved a 2 · Cyrus takes 2 cubes"


def test_neutral_pieces_add_power_and_pay_nobody(table):
    table.start("Ragami")
    table.touch("Resolve 0", "Calculator", "die 5", *["neutral saints"] * 2, "Neutral Ragami")
    assert table.reads("I pay") == "1"
    table.touch("Resolve")
    assert (table.each("vp"), table.reads("header")) == (["5", "0"], "Ana resolved a 5")


def test_nothing_is_added_after_the_power_die_and_failure_scores_nothing(table):
    table.start("Ragami")
    table.touch("Resolve 0", "Calculator", "die 3", *["I pay −"] * 3, "twice", "face 2", "face 0")
    table.touch("I pay +")
    assert "Nothing may be added" in table.reads("header")
    table.touch("Failed")
    assert (table.each("vp"), table.each("conflicts")) == (["0", "0"], ["0", "0"])


def test_a_roll_never_fills_the_conflict_being_resolved(table):
    table.start("Ragami")
    table.touch("Resolve 0")
    table.roll(4)
    assert not table.play.steps
    assert "no die is waiting" in table.reads("header")


def test_with_the_dice_on_chips_count_themselves(table):
    table.start("Ragami", players=4, details=[DICE])
    table.roll(6, 1, 2, 3, 4, 5)
    table.touch("Place", "Resolve 0", "die 4", "die 1", "die 3", "Next round")
    assert table.reads("step 1") == "Ben takes the first player’s cube."
    assert "Each 6 leaves" in table.reads("step 2")
    assert table.reads("step 4") == "Roll and place 2 conflict dice, drawing 2 chips."
    table.roll(2)
    table.roll(2)
    table.touch("Start round")
    assert table.play.state.dice == (2, 4, 3, 2, 5, 6)
    assert (table.reads("round"), table.reads("chips")) == ("Round 2", "18 chips left")
    assert table.reads("vp 0") == "3"


def test_the_last_round_is_announced_and_never_stops_play(table):
    table.start("Ragami", details=["Rounds and chips"])
    table.touch("vp 0", "2", "9", "Set")
    assert table.ring == table.control("Next round").id
    table.touch("+1 0")
    assert (table.reads("round"), table.cues[-1]) == ("Last round", "warning")
    assert table.ring == table.control("End game").id
    table.touch("+1 0", "Menu", "Next round", "chips 1")
    assert (table.reads("vp 0"), table.reads("chips")) == ("31", "17 chips left")


def test_standings_so_far_can_be_hidden(table):
    table.start("Ragami")
    table.touch("Resolve 0", "die 1", "Menu", "If it ended now")
    assert table.each("total") == ["8", "0"]
    table.touch("Back", "Menu", "Details", "Standings so far", "Back")
    assert not table.says("+7")
    table.touch("Menu")
    assert not table.find("If it ended now")
