"""Made-up collections whose themes, groups and trends are known."""

import csv
import itertools
import random

TOPICS = {
    "delivery": (
        ["The parcel", "The courier", "My package", "The delivery van"],
        ["came three days late", "was left at the wrong address", "had no tracking number"],
    ),
    "battery": (
        ["The battery", "The phone charger", "The power cable", "The battery pack"],
        ["gets hot while charging", "loses its charge overnight", "blew the fuse in the socket"],
    ),
    "food": (
        ["The tomato soup", "The pasta", "The garlic bread", "The chicken curry"],
        ["needed more salt", "tasted of fresh herbs", "was served cold by the waiter"],
    ),
}
FRENCH = {
    "school": [
        "Les enseignants demandent des classes moins chargées dans les écoles primaires.",
        "Les élèves du lycée passent leurs examens de mathématiques au mois de juin.",
        "Le ministre promet de recruter des enseignants pour les écoles rurales.",
        "Les parents des élèves réclament une réforme des programmes scolaires.",
    ],
    "football": [
        "Le gardien a arrêté un penalty pendant la finale du championnat de football.",
        "L'entraîneur du club de football a remplacé deux joueurs à la mi-temps.",
        "Les supporters ont envahi le stade après le but de la victoire.",
        "L'attaquant a marqué trois buts lors du dernier match du championnat.",
    ],
}


def answers():
    """Return twelve answers on each topic. The topics follow each other over six years."""
    rows = []
    for number, (topic, (subjects, events)) in enumerate(TOPICS.items()):
        for place, (subject, event) in enumerate(itertools.product(subjects, events)):
            rows.append({
                "id": f"{topic}-{place}", "text": f"I have a remark. {subject} {event}.",
                "topic": topic, "year": 2018 + 2 * number + place % 2,
            })  # fmt: skip
    return rows


def survey():
    """Only the north writes about a refund, and only the later years about an app."""
    chance, rows = random.Random(0), []
    for number, row in enumerate(answers() * 3):
        region, year = ("north", "south")[number % 2], chance.randrange(2018, 2024)
        text = row["text"] + " I want a full refund." * (region == "north" and number % 3 > 0)
        text += " The mobile app crashed." * (year > 2020 and chance.random() < 0.6)
        coin = chance.choice(["heads", "tails"])
        rows.append({"id": number, "text": text, "region": region, "coin": coin, "year": year})
    return rows


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
