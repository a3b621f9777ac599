async def test_the_builder_takes_six_interactions_with_every_choice_made(club):
    await club.play("Warhammer")
    card = await club.ann("char new", name="Gerta")
    club.script(2, 2, 2, 2, 2, 2, 2, 2, 9, 9, *[2] * 12, 2, *[6] * 6, 1)
    await club.ann.pick(card, "Man, mature")
    assert "Man, age 36 · Fate 3" in card and "3 initial skills" in card
    assert card.buttons == ["Rogue"] and "Warrior, which needs WS 30" in card
    await club.ann.pick(card, "Evil")
    club.script(1, 6, 12, 90)
    await club.ann.click(card, "Rogue")
    assert card.title == "Which kind of Thief?" and "rolled 90" in card and "Evaluate" not in card
    club.script(25)
    await club.ann.pick(card, "Thief (Burglar)")
    assert "Evaluate 25%: 25, yes" in card and "Thief (Clipper)" not in card.picks
    assert "on 3D6 GC" in card
    await club.ann.pick(card, "Dex")
    assert card.title == "Gerta is ready to play"
    assert all(words in card for words in ("Human Thief (Burglar)", "Pick Lock", "Knife"))
    assert "Evil" in await club.ann.click(card, "Advances")
    assert "Under Dex 34" in await club.ann("wh test", stat="Pick Lock")


async def test_a_choice_comes_before_its_roll_and_stands(club):
    await club.play("Warhammer")
    card = await club.ann("char new", name="Gerta")
    profile = (await club.ann.pick(card, "Dwarf, young")).text
    assert "Back" not in card.buttons
    await club.restart()
    again = await club.ann("char new", name="Gerta")
    assert again.text == profile
    await club.ann.click(card, "Warrior", refused="out of date")
    career = (await club.ann.click(again, "Warrior")).text
    assert again.buttons == []
    assert (await club.ann("char new", name="Helga")).text == career.replace("Gerta", "Helga")
    assert "Choose a career class" in await club.ann("log show")


async def test_a_kit_keeps_its_duplicates(club):
    await club.play("Warhammer")
    pack = b'[classes.Warrior]\nkit = ["Knife", "Knife", "Shield"]'
    await club.gm("game pack", file=("kit.toml", pack))
    card = await club.ann("char new", name="Otto", template="Soldier")
    assert "Knife ×2" in card and "Shield ×2" in await club.ann.click(card, "Gear")


async def test_a_draft_is_its_players(club):
    await club.play("Warhammer")
    card = await club.ann("char new", name="Gerta")
    await club.bob.pick(card, "Dwarf", refused="another player's")
    await club.ann.pick(card, "Dwarf")
    await club.ann.click(card, "Warrior")
    await club.bob.pick(card, "W ", refused="another player's")
    await club.gm.pick(card, "W ")
    assert (await club.ann("char sheet")).title == "Gerta"


async def test_undo_passes_over_a_half_built_character(club):
    await club.play("Warhammer")
    await club.ann("char new", name="Gerta", template="Soldier")
    await club.ann("wh damage", amount=1)
    step = await club.bob.pick(await club.bob("char new", name="Otto"), "Dwarf")
    assert "Gerta" in (await club.gm.click(await club.gm("undo"), "Undo it")).title
    assert (await club.bob("char new", name="Otto")).title == step.title


async def test_a_template_may_name_a_race_with_or_without_a_career(club):
    await club.play("Warhammer")
    club.script(1, 10, 10)
    dwarf = await club.ann("char new", name="Brokk", template="dwarf soldier")
    assert "Dwarf Soldier" in dwarf and "Mining" in dwarf
    assert "Starter   3  50" in await club.ann.click(dwarf, "Advances")
    assert "Wood Elf Hunter" in await club.ann("char new", name="Lia", template="Wood Elf hunter")
    for typed, race in [("Elf", "Wood Elf "), ("Human", "Human "), ("halfling", "Halfling ")]:
        card = await club.bob("char new", name=typed, template=typed)
        assert race in card and "Career path" in await club.bob.click(card, "Advances")
    await club.ann("char new", name="Pip", template="Halfling Troll Slayer", refused="Only a Dwarf")
    await club.ann("char new", name="Pip", template="Halfling Soldeir", refused="Did you mean Soldier")
