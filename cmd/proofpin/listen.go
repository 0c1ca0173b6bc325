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
	host  string
	port  int
	names []string
}

// listen opens an address. A bare port is on loopback, and port 0 is the last one used if that is free.
func listen(address string, lastPort int) (door, error) {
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
	names := []string{"localhost", strings.ToLower(cmp.Or(host, "localhost")), machine, machine + ".local"}
	return door{Listener: listener, host: host, port: listener.Addr().(*net.TCPAddr).Port, names: names}, nil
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
	origin := func(host string) string { return "http://" + net.JoinHostPort(host, strconv.Itoa(d.port)) }
	return announcement{Local: origin(ip.String()), Browser: origin(name), Port: d.port, Ready: true}
}
