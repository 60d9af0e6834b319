package benchfile

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

var settingPattern = regexp.MustCompile(`(\w+)=("(?:[^"\\]|\\.)*"|\S*)`)

// configurationOf returns a settings line as configuration lines, which is how
// the lab's first two formats have them. A key that it lacks is unset.
func configurationOf(line string) (lines []string) {
	values := map[string]string{}
	for _, found := range settingPattern.FindAllStringSubmatch(line, -1) {
		value, err := strconv.Unquote(found[2])
		if err != nil {
			value = found[2]
		}
		values[found[1]] = strings.Join(strings.Fields(value), " ")
	}
	for _, key := range settings.LineKeys {
		lines = append(lines, key+": "+values[key])
	}
	return lines
}

// ConfigValues returns the values that a configuration key has in some files, sorted.
func ConfigValues(key string, files ...*File) []string {
	values := map[string]bool{}
	for _, f := range files {
		for _, result := range f.Results {
			values[result.GetConfig(key)] = true
		}
	}
	delete(values, "")
	return slices.Sorted(maps.Keys(values))
}
