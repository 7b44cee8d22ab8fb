import sys
from secrets import load

first = second = load


def main():
    load()
    sys.exit()
