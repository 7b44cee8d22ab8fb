LIMIT = 10


def parse(text):
    return text


def render(text):
    return text


def parameter(parse):
    return parse("x")


def nested():
    def parse(text):
        return render(text)

    def inner():
        return parse("x")

    return inner()


def comprehension(steps):
    results = [parse("x") for parse in steps]
    return parse(results)


def loop(steps):
    for render in steps:
        render("x")


def walrus(table):
    if render := table.get("render"):
        render("x")


def default(parse=parse):
    return parse("x"), (lambda render: render("x"))


def keyword():
    return dict(parse=1, render=LIMIT)


def raise_limit():
    global LIMIT
    LIMIT = 20
    return LIMIT


def pattern(command):
    match command:
        case [parse, *_]:
            parse("x")
        case {"step": _ as render}:
            render("x")


class Page:
    def render(self):
        return render("a class body is not a scope for its methods")

    __str__ = render
