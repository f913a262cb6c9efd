"""A scene for each sample campaign, from a plan in a text file that is named after the sample."""
