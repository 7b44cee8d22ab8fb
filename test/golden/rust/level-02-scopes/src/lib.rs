fn parse() -> Option<fn()> {
    None
}

fn check() {}

pub fn shadowed(check: fn()) {
    check();
    let parse = parse();
    if let Some(parse) = parse {
        parse();
    }
}

pub fn branches() {
    if let Some(check) = parse() {
        check();
    } else {
        check();
    }
}

pub fn nested() {
    check();
    fn check() {}
    let parse = || check();
    parse();
}
