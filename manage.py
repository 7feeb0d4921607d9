#!/usr/bin/env python
from werewolf.cli import main

if __name__ == "__main__":
    main()
