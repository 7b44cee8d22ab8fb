static int limit = 3;

static int parse(int text) { return text; }
static int render(int value) { return value; }

struct render { int (*parse)(int); int limit; };

int parameter(int (*parse)(int)) { return render(parse(1)); }

int local(void)
{
    int total = limit;
    {
        int limit = 5;
        total += limit;
    }
    return total + limit;
}

int field(struct render *render)
{
    render->parse = parse;
    return render->parse(render->limit);
}

int label(void)
{
    goto parse;
parse:
    return parse(2);
}
