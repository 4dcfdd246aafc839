"""`--for print-shop` and `--for tabletop-simulator`."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.printing.specs import PLAY, TAGGED


def saved_in(folder):
    return json.loads((folder / "saved-object.json").read_text())["ObjectStates"]


def image_at(address):
    return Image.open(Path(address.removeprefix("file://"))).convert("RGB")


def slot(deck, at):
    sheet = image_at(deck["FaceURL"])
    (row, column), width, height = (
        divmod(at, deck["NumWidth"]),
        sheet.width / deck["NumWidth"],
        sheet.height / deck["NumHeight"],
    )
    return sheet.resize((63, 88), box=(column * width, row * height, (column + 1) * width, (row + 1) * height))


def distance(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_a_print_shop_gets_each_side_once_with_a_bleed_and_the_counts(printed):
    folder = printed(TAGGED.replace(", showing tag", ""), "--for", "print-shop", to="shop").path
    order = list(csv.DictReader((folder / "order.csv").open()))
    assert [int(row["count"]) for row in order] == [3, 4, 1, 1, 1, 1, 1] and len({row["back"] for row in order}) == 1
    names = {row[side] for row in order for side in ("front", "back")}
    assert {path.name for path in folder.glob("*.png")} == names and len(names) == 8
    for name in names:
        image = Image.open(folder / name)
        assert [round(side / 300 * 25.4) for side in image.size] == [63 + 6, 88 + 6]
        assert (image.mode, [*map(round, image.info["dpi"])]) == ("RGB", [300, 300])


def test_each_card_of_the_saved_object_points_at_its_own_face_and_back(printed):
    spec = TAGGED.replace(", showing tag", "").replace('  text "A', '  colour by tag\n  text "A')
    (deck,) = saved_in(printed(spec, "--for", "tabletop-simulator", to="table").path)
    shop = printed(spec, "--for", "print-shop", to="shop").path
    fronts = {
        path.stem.split("-")[2]: Image.open(path).convert("RGB").resize((63, 88), box=(35, 35, 779, 1075))
        for path in shop.glob("front*")
    }
    cards = deck["ContainedObjects"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert Counter(card["Nickname"] for card in cards) == Counter(
        ["Ant"] * 3 + ["Gnu"] * 4 + ["Bee", "Cat", "Dog", "Eel", "Fox"]
    )
    for card in {card["CardID"]: card for card in cards}.values():
        sheet = deck["CustomDeck"][str(card["CardID"] // 100)]
        shown = slot(sheet, card["CardID"] % 100)
        assert min(fronts, key=lambda name: distance(fronts[name], shown)) == card["Nickname"].lower()
    hidden = slot(sheet, sheet["NumWidth"] * sheet["NumHeight"] - 1)
    assert distance(hidden, image_at(sheet["BackURL"]).resize((63, 88))) < 10 and not sheet["BackIsHidden"]


@pytest.mark.slow
def test_a_sheet_has_at_most_ten_by_seven_and_keeps_its_last_place_for_the_hidden_card(printed):
    spec = 'game "G"\nplayers 2\npiece Card:\n  rank: Number\nzone deck of Card: hidden\n  Card(rank=1 to 70)\n' + PLAY
    (deck,) = saved_in(printed(spec, "--for", "tabletop-simulator", to="table").path)
    assert [(one["NumWidth"], one["NumHeight"]) for one in deck["CustomDeck"].values()] == [(10, 7), (2, 2)]
    assert deck["DeckIDs"] == [*range(100, 169), 200]
    assert max(image_at(deck["CustomDeck"]["1"]["FaceURL"]).size) <= 4096


def test_cards_with_different_backs_are_on_different_sheets(printed):
    spec = (
        TAGGED.replace("xbee)", "xant)")
        .replace("xcat)", "xant)")
        .replace("xdog)", "xgnu)")
        .replace("xeel)", "xgnu)")
        .replace("xfox)", "xgnu)")
    )
    (deck,) = saved_in(printed(spec, "--for", "tabletop-simulator", to="table").path)
    for card in deck["ContainedObjects"]:
        tag = card["Nickname"].partition("(")[2].rstrip(")")
        assert deck["CustomDeck"][str(card["CardID"] // 100)]["BackURL"].endswith(f"-{tag}.png")


@pytest.mark.parametrize(
    ("game", "sorts"), [("tic_tac_toe", ["Bag", "Custom_Tile"]), ("cant_stop", ["Custom_Tile", *["Die_6"] * 4])]
)
def test_stones_boards_and_dice_come_too(printed, game, sorts):
    assert [thing["Name"] for thing in saved_in(printed(game, "--for", "tabletop-simulator", to="table").path)] == sorts
