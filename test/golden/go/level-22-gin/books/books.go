package books

import "github.com/gin-gonic/gin"

func read(*gin.Context) {}

func health(*gin.Context) {}

func Register(group *gin.RouterGroup) {
	group.GET("/:id", read)
}
