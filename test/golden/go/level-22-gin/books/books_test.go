package books

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gin-gonic/gin"
)

func TestRead(t *testing.T) {
	r := gin.New()
	Register(r.Group("/alone"))
	http.NewRequest("GET", fmt.Sprintf("/alone/%d", 3), nil)
}
