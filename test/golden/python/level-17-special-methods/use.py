from box import Box, Crate, Decoy

shared = Box()


async def use(box: Box, crate: Crate):
    with box as opened, open("a"):
        pass
    async with Box():
        pass
    for item in box:
        pass
    items = [item for item in crate]
    box[0]
    box[1] = 2
    box[2] += 1
    del box[3]
    3 not in box
    box + box
    box += 1
    crate += 1
    2 * crate
    -crate
    crate != 1
    len(crate)
    str(crate)
    f"{crate!r}"
    crate()
    shared()
    Box()()


def decoys(unknown, numbers: list[int], alias: Decoy[int]):
    with unknown:
        return unknown[0], len(numbers), Decoy[int], numbers + [1]
