package rewrite

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// place is where a type keeps text, or refers to other values. A type's places are found once, by
// reflection, and are then reached by their offsets: a receipt has hundreds of fields, and most are empty.
type place struct {
	offset uintptr
	holds  holding
	typ    reflect.Type
	inner  func() []place // Of what is referred to. They are found late, since a type may hold itself.
}

type holding uint8

const (
	aText holding = iota
	aDocument
	aPointer
	aSlice
)

var layouts sync.Map // The places of each type.

func placesOf(t reflect.Type) []place {
	found, known := layouts.Load(t)
	if !known {
		found, _ = layouts.LoadOrStore(t, appendPlaces(nil, t, 0))
	}
	places, _ := found.([]place)
	return places
}

func appendPlaces(places []place, t reflect.Type, offset uintptr) []place {
	inner := sync.OnceValue(func() []place { return placesOf(t.Elem()) })
	switch {
	case t == reflect.TypeFor[string]():
		return append(places, place{offset: offset, holds: aText})
	case t == reflect.TypeFor[doc.JSON]():
		return append(places, place{offset: offset, holds: aDocument})
	case t.Kind() == reflect.Pointer:
		return append(places, place{offset, aPointer, t.Elem(), inner})
	case t.Kind() == reflect.Slice:
		return append(places, place{offset, aSlice, t, inner})
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				places = appendPlaces(places, field.Type, offset+field.Offset)
			}
		}
	}
	return places
}

// visitor either rewrites or, if it has no Rewriter, only reads.
type visitor struct {
	with   Rewriter
	onText func(string)
	onJSON func(doc.JSON)
}

func visit[T any](value *T, v *visitor) {
	v.visit(unsafe.Pointer(value), placesOf(reflect.TypeFor[T]()))
}

// visit must be given the places of the type that value points to. That is what makes each conversion here sound.
func (v *visitor) visit(value unsafe.Pointer, places []place) {
	for i := range places {
		switch p, at := &places[i], unsafe.Add(value, places[i].offset); {
		case p.holds == aText && *(*string)(at) != "":
			v.text((*string)(at))
		case p.holds == aDocument && len(*(*doc.JSON)(at)) > 0:
			v.document((*doc.JSON)(at))
		case p.holds == aPointer && *(*unsafe.Pointer)(at) != nil:
			v.pointer((*unsafe.Pointer)(at), p)
		case p.holds == aSlice && len(*(*[]struct{})(at)) > 0: // Every slice has its length in one place.
			v.slice(reflect.NewAt(p.typ, at).Elem(), p.inner())
		}
	}
}

func (v *visitor) text(text *string) {
	if v.with == nil {
		v.onText(*text)
	} else {
		*text = v.with.Text(*text)
	}
}

func (v *visitor) document(document *doc.JSON) {
	if v.with == nil {
		v.onJSON(*document)
	} else {
		*document = v.with.JSON(*document)
	}
}

func (v *visitor) pointer(to *unsafe.Pointer, p *place) {
	if v.with != nil {
		copied := reflect.New(p.typ)
		copied.Elem().Set(reflect.NewAt(p.typ, *to).Elem())
		*to = copied.UnsafePointer()
	}
	v.visit(*to, p.inner())
}

func (v *visitor) slice(list reflect.Value, places []place) {
	if v.with != nil {
		copied := reflect.MakeSlice(list.Type(), list.Len(), list.Len())
		reflect.Copy(copied, list)
		list.Set(copied)
	}
	for i := 0; i < list.Len() && places != nil; i++ {
		v.visit(list.Index(i).Addr().UnsafePointer(), places)
	}
}
