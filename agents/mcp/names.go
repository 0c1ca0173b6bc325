package mcp

// ToolNames lists the names of Proofpin's tools.
func ToolNames() (names []string) {
	for _, tool := range tools() {
		names = append(names, tool.spec.Name)
	}
	return names
}
