package text

func parameter(parse func(string) string) { parse(render("x")) }

func result() (render func()) {
	render()
	return
}

func order() string {
	parse := parse("the new name starts after its statement")
	return parse
}

func blocks(steps []func(string) string) {
	if parse := steps[0]; parse != nil {
		parse("x")
	} else {
		parse("y")
	}
	for _, render := range steps {
		render("x")
	}
	switch {
	case len(steps) > 1:
		render := steps[1]
		render("x")
	default:
		render("y")
	}
	parse(render("x"))
}

func keys() (options, map[int]string) {
	return options{limit: min(1, max(2, 3))},
		map[int]string{limit: "full"}
}

func labels() {
render:
	for {
		break render
	}
}
