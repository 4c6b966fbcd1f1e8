package handlers_test

var _ = feature(func(w *walk) {
	w.add(route{admits: everywhere("agent key")}, "GET /api/v1/catalogue")
})
