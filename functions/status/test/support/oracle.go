// Answers a JSON list of templates or regular expressions on standard input with what Go makes of each.
package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"text/template"
)

type question struct {
	Template, Pattern *string
	Values            map[string]string
	Text              string
}

// The output is bytes, since it need not be UTF-8.
func render(q question) any {
	var out strings.Builder
	t, err := template.New("").Parse(*q.Template)
	if err != nil {
		return "cannot parse"
	}
	if t.Execute(&out, q.Values) != nil {
		return "cannot execute"
	}
	return map[string][]byte{"output": append([]byte{}, out.String()...)}
}

func match(q question) any {
	re, err := regexp.Compile(*q.Pattern)
	if err != nil {
		return "cannot compile"
	}
	found := re.FindStringSubmatch(q.Text)
	if found == nil {
		return "no match"
	}
	groups := map[string]string{}
	for i, text := range found[1:] {
		groups[re.SubexpNames()[i+1]] = text
	}
	return groups
}

func main() {
	var questions []question
	if err := json.NewDecoder(os.Stdin).Decode(&questions); err != nil {
		panic(err)
	}
	answers := make([]any, len(questions))
	for i, q := range questions {
		if q.Template != nil {
			answers[i] = render(q)
		} else {
			answers[i] = match(q)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(answers); err != nil {
		panic(err)
	}
}
