"""Reading the walls that a browser is sent."""

import numpy as np


def walls_among(things):
    blocks = (each for each in things.values() if each.get("kind") == "walls")
    ends = (np.reshape(each["steps"], (-1, 2)).cumsum(axis=0) * each["unit"] / 10_000 for each in blocks)
    return [line for each in ends for line in each.reshape(-1, 4).tolist()]
