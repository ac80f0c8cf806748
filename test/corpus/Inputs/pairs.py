"""Reads HungryStudent's profile, and checks its rows against the pairs that the spec allows."""

import sys
from itertools import combinations, product

import yaml

goals = yaml.safe_load(open(sys.argv[1]))["user"]["goals"]
columns = [body["data"] for goal in goals if isinstance(goal, dict) for body in goal.values()]
rows = list(zip(*columns, strict=True))
every = product(["small", "medium", "large"], ["ham", "mushrooms", "olives"], [2, 3])
allowed = [row for row in every if not (row[0] == "small" and row[2] == 3)]


def pairs(table):
    return {pair for row in table for pair in combinations(row, 2)}


assert len(rows) == 9 and pairs(rows) == pairs(allowed), rows
