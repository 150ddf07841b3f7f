// Package browser tests the web view in Chromium. It is a module of its own, so that the product
// does not depend on the library that drives the browser.
package browser
