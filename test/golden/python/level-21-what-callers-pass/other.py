from stores import Cloud


def reset(label, store): ...


reset("a namesake", Cloud())
