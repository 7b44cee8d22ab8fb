package pets

import "iter"

type Cat struct{}

func (Cat) Feed() {}

type Dog struct{}

func (*Dog) Feed() {}

type Pack []*Dog

func (p Pack) Feed() {
	for i := range p {
		p[i].Feed()
	}
}

func (p Pack) All() iter.Seq[*Dog] { return nil }
