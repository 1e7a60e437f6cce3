"""Time screening against a table of outbreaks, on the made-up register of screen_speed.py.

.venv/bin/python bench/outbreak_speed.py [OUTBREAKS [SITES [DAYS]]]

The outbreaks' dates are spread over the last DAYS.
"""

import random
import sys
from datetime import date, timedelta
from functools import partial

from scratch import scratch_database
from screen_speed import best, command, fill
from sqlalchemy import text

TOWNS = "SELECT lat, lon FROM geocordon.place WHERE country = 'JP' AND lat BETWEEN 31 AND 37 ORDER BY 1, 2"


def main(outbreaks: int = 5000, sites: int = 100_000, days: int = 60) -> None:
    with scratch_database() as database:
        print(f"{sites:,} sites at {fill(database, sites):,} different locations")
        with database.begin() as connection:
            towns = connection.execute(text(TOWNS)).all()
        draw, folder = random.Random(1), database.folder("lists")
        rows = [
            f"HPAI-{number},{lat + draw.gauss(0, 0.05):.4f},{lon + draw.gauss(0, 0.05):.4f},"
            f"{date.today() - timedelta(draw.randrange(days))}"
            for number, (lat, lon) in enumerate(draw.choices(towns, k=outbreaks))
        ]
        table, output = folder / "outbreaks.csv", folder / "list.csv"
        table.write_text("\n".join(["id,latitude,longitude,start_date", *rows]))
        for km in (3, 10):
            seconds = best(lambda km=km: command("screen", "--around", f"{table},{km}", "--output", output))
            listed = len(output.read_text().splitlines()) - 1
            print(f"screen --around, {outbreaks:,} outbreaks, {km} km: {seconds:.1f} s, {listed:,} rows")
        create = partial(
            command, "incident", "outbreaks", "flu", table, "--ban", "3,21", "--test", "10,30", "--issue"
        )
        print(f"incident outbreaks --issue, two zones each over {days} days: {best(create, 1):.1f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
