from cogs.kit.text import Voice, emphasised


def test_a_note_keeps_its_emphasis_and_nothing_else():
    note = "**Rain** and *ash*, ~~no~~ ||sun|| for 2*3 days"
    shown = Voice({}).markdown(emphasised(note))
    assert shown == r"**Rain** and *ash*, ~~no~~ \|\|sun\|\| for 2\*3 days"
