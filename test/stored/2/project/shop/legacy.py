def refund(cents):
    return -cents


def broken(:
