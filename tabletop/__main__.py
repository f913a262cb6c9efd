import sys

from tabletop.cli import main

# A spawned worker process imports this module again, and must not run the command.
if __name__ == "__main__":
    sys.exit(main())
