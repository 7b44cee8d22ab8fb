package app

import (
	"net/http"

	"example.com/app/config"
)

type App struct{}

func (a *App) index(http.ResponseWriter, *http.Request) {}

func (a *App) Name() string { return "app" }

func index(http.ResponseWriter, *http.Request) {}

type Option func(*App)

var started int

var presets = []config.Options{{Level: config.Info, Debug: true}}

func (a *App) Routes(options ...Option) {
	http.HandleFunc("/", a.index)
	http.Handle("/plain", http.HandlerFunc(index))
	_ = (*App).index
	started++
	config.Info.Name()
	presets[0].Level.Name()
	options[0](a)
}
