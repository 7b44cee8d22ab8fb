package shop

import (
	"sync/atomic"

	"github.com/samber/do"
)

type Mailer struct{}

func (m *Mailer) Send() {}

type Pager struct{}

func (p *Pager) Send() {}

func Run(injector *do.Injector, current *atomic.Pointer[Pager]) {
	do.MustInvoke[*Mailer](injector).Send()
	current.Load().Send()
	injector.Scope().Send()
}
