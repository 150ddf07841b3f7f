// Package web is the web view: one embedded page, and the answers that it polls for. A browser
// that stalls merely stops asking, so nothing ever waits for one.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	mostConnections = 64
	patience        = 10 * time.Second
	mostBodyBytes   = 4 << 10
)

//go:embed page
var page embed.FS

// Simulation is a simulated robot that the page may drive. Any goroutine may call it.
type Simulation interface {
	Scene() Scene
	Steer(Command) error
}

// Scene is what only a simulator knows.
type Scene struct {
	Truth     [3]float64   `json:"truth"`
	Obstacles [][4]float64 `json:"obstacles"`
	Localized bool         `json:"localized"`
	// Misplaced says that the localizer is wrong, whether or not the navigator knows.
	Misplaced bool `json:"misplaced"`
	// Planners is empty if the tree has no selector for them.
	Planners []string `json:"planners"`
	Planner  string   `json:"planner"`
	Speed    float64  `json:"speed"`
}

// Command is what the user did: goal, carry, obstacle, clear_obstacles, lose_localization,
// restore_localization, planner, speed, cancel, pause, resume or play_again.
type Command struct {
	Do      string     `json:"do"`
	Pose    [3]float64 `json:"pose"`
	Planner string     `json:"planner"`
	Speed   float64    `json:"speed"`
}

// Server is a running web view.
type Server struct {
	// URL is where to point a browser.
	URL string

	http       http.Server
	names      []string // the host names that it answers to
	simulation Simulation

	lock   sync.Mutex // guards source
	source Source
}

// ParseAddress reads a port, which means loopback, or host:port.
func ParseAddress(address string) (host, port string, err error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if host, port, err = net.SplitHostPort(address); err == nil {
		_, err = netip.ParseAddrPort("0.0.0.0:" + port)
	}
	if err != nil {
		return "", "", errors.New("must be a port, such as 8080, or an address and a port, such as 0.0.0.0:8080")
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return host, port, nil
}

// Serve starts listening. Without a simulation the view is read-only.
func Serve(address string, source Source, simulation Simulation) (*Server, error) {
	host, port, err := ParseAddress(address)
	if err != nil {
		return nil, fmt.Errorf("the address %q %w", address, err)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, err
	}
	s := &Server{source: source, simulation: simulation, names: []string{"localhost", host}}
	if machine, err := os.Hostname(); err == nil {
		s.names = append(s.names, machine, machine+".local")
	}
	bound := listener.Addr().(*net.TCPAddr)
	if s.URL = "http://" + bound.String(); bound.IP.IsUnspecified() {
		s.URL = fmt.Sprintf("http://localhost:%d", bound.Port)
	}
	var connections atomic.Int32
	s.http = http.Server{
		Handler: s.guard(s.routes()), MaxHeaderBytes: 16 << 10,
		ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: patience,
		ConnState: func(connection net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				connections.Add(-1)
			} else if state == http.StateNew && connections.Add(1) > mostConnections {
				_ = connection.Close()
			}
		},
	}
	go func() {
		_ = s.http.Serve(listener) // it retries every error but that of being closed
	}()
	return s, nil
}

// Close drops the listener and every browser.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) routes() http.Handler {
	files, _ := fs.Sub(page, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /frame", s.serveFrame)
	mux.HandleFunc("GET /tree", s.serveTree)
	mux.HandleFunc("GET /map", s.serveMap)
	mux.HandleFunc("POST /steer", s.steer)
	return mux
}

// guard keeps other sites' pages out. A name that is not this machine's may have been pointed
// here by such a site, which an address cannot have been.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")

		host := r.Host
		if name, _, err := net.SplitHostPort(host); err == nil {
			host = name
		}
		_, notAnAddress := netip.ParseAddr(strings.Trim(host, "[]"))
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		switch {
		case notAnAddress != nil && !slices.ContainsFunc(s.names, func(name string) bool { return strings.EqualFold(name, host) }):
			http.Error(w, "This host name is not the machine's own. Use its IP address, or put the name in the web view's address.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host, strings.HasSuffix(site, "-site") && r.URL.Path != "/":
			http.Error(w, "Pages of other sites may not use the web view.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) steer(w http.ResponseWriter, r *http.Request) {
	if s.simulation == nil {
		http.Error(w, "This view is read-only.", http.StatusForbidden)
		return
	}
	// No form can send this type, and no other site's script without asking first.
	if r.Header.Get("Content-Type") != "application/json" {
		http.Error(w, "A command is application/json.", http.StatusUnsupportedMediaType)
		return
	}
	var command Command
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBodyBytes)).Decode(&command)
	if err == nil {
		err = s.simulation.Steer(command)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

// answer builds a reply from the source's view, and sends it with the lock released.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, contentType string, build func(*View) ([]byte, error)) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	body, err := func() ([]byte, error) {
		s.lock.Lock()
		defer s.lock.Unlock()
		view, err := s.source.View(ctx, moment(r))
		if err != nil {
			return nil, err
		}
		return build(view)
	}()
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(body) // a browser that has gone needs no answer
}
