package pets

func collections(rivals map[Cat]*Dog, door <-chan Cat, pack Pack, strays ...Cat) {
	for cat, dog := range rivals {
		cat.Feed()
		dog.Feed()
	}
	if dog, ok := rivals[strays[0]]; ok {
		dog.Feed()
	}
	for cat := range door {
		cat.Feed()
	}
	select {
	case cat := <-door:
		cat.Feed()
	default:
	}
	pack[1:].Feed()
	append(strays, Cat{})[0].Feed()
	pens := make(map[string][]*Dog)
	pens["a"][0].Feed()
	for dog := range pack.All() {
		dog.Feed()
	}
	for _, row := range []struct{ pet Cat }{{}} {
		row.pet.Feed()
	}
}

func narrowing(pet any) {
	switch pet := pet.(type) {
	case Cat:
		pet.Feed()
	case *Dog:
		pet.Feed()
	}
	if pack, ok := pet.(Pack); ok {
		pack.Feed()
	}
	Pack(nil).Feed()
}
