// Prints one JSON line for each function under a folder whose body starts on a line of its own,
// with the place of its opening brace. Generated files are left out.
// Usage: go run go_functions.go FOLDER
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var generated = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.$`)

func printFunctions(path string, _ fs.DirEntry, err error) error {
	if err != nil || !strings.HasSuffix(path, ".go") {
		return err
	}
	source, err := os.ReadFile(path)
	if err != nil || generated.Match(source) {
		return err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, 0)
	if err != nil {
		return err
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var body *ast.BlockStmt
		name := "(anonymous)"
		switch function := node.(type) {
		case *ast.FuncDecl:
			name, body = function.Name.Name, function.Body
		case *ast.FuncLit:
			body = function.Body
		}
		if body == nil || len(body.List) == 0 {
			return true
		}
		brace, first := positions.Position(body.Lbrace), positions.Position(body.List[0].Pos())
		if first.Line > brace.Line {
			err = json.NewEncoder(os.Stdout).Encode(map[string]any{
				"file": path, "line": positions.Position(node.Pos()).Line, "name": name,
				"after_line": brace.Line, "column": brace.Column, "indent": first.Column - 1,
			})
		}
		return true
	})
	return err
}

func main() {
	if err := filepath.WalkDir(os.Args[1], printFunctions); err != nil {
		log.Fatal(err)
	}
}
