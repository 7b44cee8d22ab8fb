def trim(rows):
    return rows[1:-1]


def mean(rows):
    return 1


def install():
    pass
