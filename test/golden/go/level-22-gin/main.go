package main

import (
	"example.com/shop/books"
	"github.com/gin-gonic/gin"
)

func health(c *gin.Context) { c.Get("/health") }

func signedIn(*gin.Context) {}

func main() {
	r := gin.Default()
	v1 := r.Group("/v1")
	v1.GET("/health", health)
	v1.Use(signedIn)
	books.Register(v1.Group("/books"))
}
