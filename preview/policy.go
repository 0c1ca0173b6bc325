package preview

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// policy is one Content Security Policy. Each directive is its name followed by its sources.
type policy [][]string

func editPolicies(header http.Header, edit func(policy) policy) {
	for _, name := range []string{policyHeader, policyHeader + "-Report-Only"} {
		lists := header[name]
		header.Del(name)
		for _, list := range lists {
			if edited := editPolicyList(list, edit); edited != "" {
				header.Add(name, edited)
			}
		}
	}
}

func editPolicyList(list string, edit func(policy) policy) string {
	var edited []string
	for text := range strings.SplitSeq(list, ",") {
		var parsed policy
		for directive := range strings.SplitSeq(text, ";") {
			if words := strings.Fields(directive); len(words) > 0 {
				words[0] = strings.ToLower(words[0])
				parsed = append(parsed, words)
			}
		}
		var directives []string
		for _, words := range edit(parsed) {
			directives = append(directives, strings.Join(words, " "))
		}
		if len(directives) > 0 {
			edited = append(edited, strings.Join(directives, "; "))
		}
	}
	return strings.Join(edited, ", ")
}

func (p policy) without(name string) policy {
	return slices.DeleteFunc(p, func(directive []string) bool { return directive[0] == name })
}

// sources returns the list that governs a directive, and false when the policy does not restrict it.
func (p policy) sources(name string) ([]string, bool) {
	for _, candidate := range []string{name, "default-src"} {
		for _, directive := range p {
			if directive[0] == candidate {
				return directive[1:], true
			}
		}
	}
	return nil, false
}

// allow adds sources to one directive. What it inherited is copied, so that default-src stays as strict as it was.
func (p policy) allow(name string, added ...string) policy {
	sources, restricted := p.sources(name)
	added = slices.DeleteFunc(added, func(source string) bool { return hasSource(sources, source) })
	if !restricted || len(added) == 0 {
		return p
	}
	directive := slices.DeleteFunc(slices.Concat([]string{name}, sources, added), func(source string) bool {
		return strings.EqualFold(source, "'none'")
	})
	return append(p.without(name), directive)
}

func hasSource(sources []string, wanted string) bool {
	return slices.ContainsFunc(sources, func(source string) bool { return strings.EqualFold(source, wanted) })
}

// connectLimits returns where the policies of a header let a page connect to, one directive for each.
func connectLimits(header http.Header) string {
	return editPolicyList(strings.Join(header[policyHeader], ","), func(p policy) policy {
		if sources, restricted := p.sources("connect-src"); restricted {
			return policy{append([]string{"connect-src"}, sources...)}
		}
		return nil
	})
}

// hostSource writes an origin for a policy, whose grammar has no IPv6 addresses.
func hostSource(origin string) string {
	if start, end := strings.Index(origin, "["), strings.Index(origin, "]"); 0 <= start && start < end {
		return origin[:start] + "*" + origin[end+1:]
	}
	return origin
}

// needs is what a page's policy must allow for the page to work in the preview and be captured.
type needs struct{ origin, upstream, nonce string }

func (n needs) loosen(p policy) policy {
	p = n.followUpstream(p)
	scripts := "script-src"
	if slices.ContainsFunc(p, func(directive []string) bool { return directive[0] == "script-src-elem" }) {
		scripts = "script-src-elem"
	}
	// 'strict-dynamic' ignores addresses. Elsewhere a nonce would turn off the app's 'unsafe-inline'.
	if sources, _ := p.sources(scripts); hasSource(sources, "'strict-dynamic'") && n.nonce != "" {
		p = p.allow(scripts, "'nonce-"+n.nonce+"'")
	} else if !hasSource(sources, "'self'") {
		p = p.allow(scripts, hostSource(n.origin)+ownPath)
	}
	if strings.HasPrefix(n.origin, "http:") && strings.HasPrefix(n.upstream, "https:") {
		p = p.without("upgrade-insecure-requests")
	}
	return p.allow("connect-src", "'self'").allow("img-src", "data:", "blob:")
}

// followUpstream allows at the preview's address whatever the policy allows at the app's own.
func (n needs) followUpstream(p policy) policy {
	upstream, err := url.Parse(n.upstream)
	if err != nil || upstream.Host == "" {
		return p
	}
	for i, directive := range p {
		if !strings.Contains(directive[0], "-src") && directive[0] != "form-action" && directive[0] != "base-uri" {
			continue
		}
		for _, source := range directive[1:] {
			scheme, address, hasScheme := strings.Cut(strings.ToLower(source), "://")
			if !hasScheme {
				scheme, address = upstream.Scheme, scheme
			}
			host, _, _ := strings.Cut(address, "/")
			if host != upstream.Host && host != upstream.Hostname()+":*" && source != upstream.Scheme+":" {
				continue
			}
			moved := hostSource(n.origin)
			if strings.HasPrefix(scheme, "ws") {
				moved = "ws" + strings.TrimPrefix(moved, "http")
			}
			p[i] = append(p[i], moved+source[len(source)-len(address)+len(host):])
		}
	}
	return p
}
