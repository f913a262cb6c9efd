"""House rules, and the questions that can have a standing answer."""

from rules.engine.offers import Input
from rules.systems.bind.melee import FOLLOW_UP_CHOICES, TIE_CHOICES
from rules.systems.bind.wounds import FATE_CHOICES

OPTIONS = (
    Input(
        "turns",
        "Turns",
        "choice",
        "by_ap",
        (("by_ap", "Most AP goes first"), ("round_table", "Round the table")),
        help="Round the table is one action each, in seating order. Anyone may jump in under both.",
    ),
    Input(
        "vitals",
        "Vitals Shots",
        "choice",
        "as_written",
        (("as_written", "As written"), ("symmetric", "The same for everyone")),
        help="As written, an NPC must lose by more than their Covering; a player character, by that much.",
    ),
    Input(
        "budget", "Starting XP", "number", 50, least=0, most=1000, help="What a new character has to spend."
    ),
)

STANDING = (
    Input("tie", "On a tie in melee", "choice", "neither", TIE_CHOICES),
    Input("fate", "When wounded", "choice", "yes", FATE_CHOICES),
    Input("follow_up", "After beating a guard", "choice", "yes", FOLLOW_UP_CHOICES),
)
