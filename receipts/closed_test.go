package receipts_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// A field or a method that gave a record's words as a plain string would be a way round view, and the compiler would not mind.
func TestARecordGivesNoFreeTextInTheOpen(t *testing.T) {
	var open []string
	seen := map[reflect.Type]bool{}
	var walk func(of reflect.Type, name string)
	walk = func(of reflect.Type, name string) {
		switch {
		case of == reflect.TypeFor[receipts.Instant]():
		case of == reflect.TypeFor[string]() || of == reflect.TypeFor[doc.JSON]():
			open = append(open, name)
		case of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice || of.Kind() == reflect.Map:
			walk(of.Elem(), name)
		case of.Kind() == reflect.Struct && !seen[of] && of.PkgPath() == reflect.TypeFor[receipts.Record]().PkgPath():
			seen[of] = true
			for field := range of.Fields() {
				if field.IsExported() {
					walk(field.Type, of.Name()+"."+field.Name)
				}
			}
			for method := range reflect.PointerTo(of).Methods() {
				for result := range method.Type.Outs() {
					walk(result, of.Name()+"."+method.Name)
				}
			}
		case of.Kind() == reflect.Struct && !seen[of] && of.NumField() > 0 && of.Field(0).IsExported():
			open = append(open, name) // Another package's struct, such as a person.
		}
	}
	walk(reflect.TypeFor[receipts.Record](), "")

	// Codes, our own keys, and the addresses of colleagues.
	want := []string{
		"GrantFacts.String", "Record.AddressOf", "Record.FinancialOwnerAddress", "Record.IdempotencyKey", "Record.LastingType",
		"Record.OwnerAddress", "Record.Type",
	}
	if slices.Sort(open); !slices.Equal(open, want) {
		t.Errorf("these give plain text: %v", open)
	}
}
