// Package manual holds the tests that keep the documentation true: it follows the task pages and the links.
package manual
