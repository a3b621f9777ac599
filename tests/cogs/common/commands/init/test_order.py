"""The card behind Order."""


async def test_a_groups_initiative_roll_is_told_once_and_to_gms_alone(club):
    await club.play("Shadowrun")
    card = await club.gm("init start")
    club.script(4)
    await club.gm("init add", name="Ganger", count=3)
    order = await club.gm.click(card, "Order")
    assert order.text.count(" = ") == 1 and "Ganger 1–3: " in order
    assert " = " not in await club.ann.click(card, "Order")
