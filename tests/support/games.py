"""The systems that a test of some optional part of the interface runs for."""

from rules.systems import KEYS, system_for

SIMULATED = [key for key in KEYS if system_for(key).has_tactics]
WITH_WRITTEN_CHECKS = [key for key in KEYS if system_for(key).written_checks]
