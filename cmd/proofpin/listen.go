package main

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/proofpin/proofpin/review"
)

// door is where the chrome listens.
type door struct {
	net.Listener
	host   string
	port   int
	names  []string
	public proxied
}

// listen opens an address. A bare port is on loopback, and port 0 is the last one used if that is free.
func listen(address string, lastPort int, public proxied) (door, error) {
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return door{}, review.Fail(review.Invalid, "listen_invalid", "Address", address)
	}
	var listener net.Listener
	if port == "0" {
		listener, _ = net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(lastPort)))
	}
	if listener == nil {
		listener, err = net.Listen("tcp", address)
	}
	if errors.Is(err, syscall.EADDRINUSE) {
		return door{}, review.Fail(review.Unavailable, "port_busy", "Address", address)
	}
	if err != nil {
		return door{}, err
	}
	machine, _ := os.Hostname()
	machine = strings.TrimSuffix(strings.ToLower(machine), ".local")
	names := []string{"localhost", strings.ToLower(cmp.Or(host, "localhost")), machine, machine + ".local", public.hostname}
	return door{Listener: listener, host: host, port: listener.Addr().(*net.TCPAddr).Port, names: names, public: public}, nil
}

// knows is the Host check. A stranger can point a name of theirs at this machine, but not an IP address.
func (d door) knows(hostname string) bool {
	_, err := netip.ParseAddr(hostname)
	return err == nil || hostname != "" && slices.Contains(d.names, strings.ToLower(hostname))
}

func (d door) announcement() announcement {
	ip := d.Addr().(*net.TCPAddr).IP
	if ip.IsUnspecified() {
		ip = net.IPv4(127, 0, 0, 1)
	}
	// Cookies go by host name, so on localhost the preview shares the logins that the app already has there.
	name := ip.String()
	if name == "127.0.0.1" {
		name = "localhost"
	}
	return announcement{Local: d.origin(ip.String()), Browser: cmp.Or(d.public.origin, d.origin(name)), Port: d.port, Ready: true}
}

func (d door) origin(host string) string {
	return "http://" + net.JoinHostPort(host, strconv.Itoa(d.port))
}

// sharedOrigin returns where other devices reach the chrome, which is empty if they cannot.
func (d door) sharedOrigin() string {
	ip := d.Addr().(*net.TCPAddr).IP
	if ip.IsUnspecified() {
		ip = networkAddress()
	}
	if d.public.origin != "" || ip == nil || ip.IsLoopback() {
		return d.public.origin
	}
	return d.origin(ip.String())
}

// networkAddress returns this machine's first IPv4 address. Bridges and tunnels come after the real interfaces.
func networkAddress() net.IP {
	interfaces, _ := net.Interfaces()
	for _, candidate := range interfaces {
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && candidate.Flags&net.FlagRunning != 0 && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP
			}
		}
	}
	return nil
}
