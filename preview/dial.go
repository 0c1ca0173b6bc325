package preview

import (
	"context"
	"crypto/tls"
	"net"
	"time"
)

var dialer = net.Dialer{Timeout: 10 * time.Second}

// dial finds localhost as browsers do: on either loopback address, whatever the hosts file says.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	if !isLocalName(host) {
		return dialer.DialContext(ctx, network, address)
	}
	if connection, err := dialer.DialContext(ctx, network, "127.0.0.1:"+port); err == nil {
		return connection, nil
	}
	return dialer.DialContext(ctx, network, "[::1]:"+port)
}

// dialTLS accepts any certificate from this machine, where nobody can be in between, and checks all others.
func dialTLS(ctx context.Context, network, address string) (net.Conn, error) {
	plain, err := dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	connection := tls.Client(plain, &tls.Config{
		ServerName:         hostname(address),
		InsecureSkipVerify: plain.RemoteAddr().(*net.TCPAddr).IP.IsLoopback(),
	})
	ctx, cancel := context.WithTimeout(ctx, dialer.Timeout)
	defer cancel()
	if err := connection.HandshakeContext(ctx); err != nil {
		_ = plain.Close()
		return nil, err
	}
	return connection, nil
}
