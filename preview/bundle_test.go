package preview

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func TestWhereBundlesMayRun(t *testing.T) {
	const public = "https://review.example.co.uk"
	for _, test := range []struct {
		config BundleConfig
		want   string
	}{
		{BundleConfig{Host: "127.0.0.1"}, "http://proofpin-bundles.localhost:7420"},
		{BundleConfig{Host: "::1"}, "http://proofpin-bundles.localhost:7420"},
		{BundleConfig{}, "bundle_origin_missing"},
		{BundleConfig{Host: "127.0.0.1", PublicOrigin: public}, "bundle_origin_missing"},
		{BundleConfig{PublicOrigin: public, Origin: "https://other.co.uk"}, "bundle_origin_undeclared"},
		{BundleConfig{PublicOrigin: public, Origin: " HTTPS://Other.co.uk:443/", CredentialFree: true}, "https://other.co.uk"},
		{BundleConfig{PublicOrigin: "https://a.github.io", Origin: "https://b.github.io", CredentialFree: true}, "https://b.github.io"},
		{BundleConfig{PublicOrigin: public, Origin: "https://bundles.example.co.uk", CredentialFree: true}, "bundle_origin_related"},
		{BundleConfig{PublicOrigin: public, Origin: public + ":8443", CredentialFree: true}, "bundle_origin_related"},
		{BundleConfig{PublicOrigin: public, PreviewDomain: "example.net", Origin: "https://b.example.net", CredentialFree: true}, "bundle_origin_related"},
		{BundleConfig{Origin: "http://example.net", CredentialFree: true}, "bundle_origin_invalid"},
		{BundleConfig{Origin: "https://example.net/bundles", CredentialFree: true}, "bundle_origin_invalid"},
		{BundleConfig{Origin: "https://192.0.2.1", CredentialFree: true}, "bundle_origin_invalid"},
		{BundleConfig{Origin: "https://co.uk", CredentialFree: true}, "bundle_origin_invalid"},
	} {
		var got string
		bundles, err := NewBundles(test.config)
		if err == nil {
			got, err = bundles.Origin("localhost:7420")
		}
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "[")
		}
		if got != test.want {
			t.Errorf("%+v gave %s, want %s", test.config, got, test.want)
		}
	}
}

func TestTheBundleHostServesOnlyBundlesAndRunsThemOnlyInAFrame(t *testing.T) {
	bundle := review.Bundle("<p onclick=a()>\r\n<script>b()</script>")
	bundles, err := NewBundles(BundleConfig{Host: "localhost", Load: func(_ context.Context, digest string) (review.Bundle, error) {
		if digest != bundle.Digest() {
			return nil, review.ErrBundleMissing
		}
		return bundle, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	get := func(path, destination string) *httptest.ResponseRecorder {
		answer, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "http://proofpin-bundles.localhost:7420/"+path, nil)
		request.Header.Set("Sec-Fetch-Dest", destination)
		bundles.Route(http.RedirectHandler("/chrome", http.StatusFound)).ServeHTTP(answer, request)
		return answer
	}
	framed := get(bundle.Digest(), "iframe")
	policy := framed.Header().Get(policyHeader)
	if !strings.HasSuffix(framed.Body.String(), string(bundle)) || !strings.HasPrefix(policy, "sandbox allow-scripts;") || strings.Count(policy, "'sha256-") != 3 {
		t.Errorf("a frame got the policy %s", policy)
	}
	if alone := get(bundle.Digest(), "document"); alone.Body.String() != string(bundle) || !strings.HasPrefix(alone.Header().Get("Content-Type"), "text/plain") {
		t.Errorf("a tab got %v", alone)
	}
	for _, path := range []string{"", "mcp", "_proofpin/tasks", bundle.Digest() + "?x"} {
		if answer := get(path, "iframe"); answer.Code != http.StatusNotFound {
			t.Errorf("/%s answered %d", path, answer.Code)
		}
	}
}
