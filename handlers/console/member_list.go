package console

import pages "github.com/counterfoil-app/counterfoil/web/console"

func (d *door) memberList(v *visit) error {
	page, err := queryNumber(v, "page")
	if err != nil {
		return err
	}
	members, err := d.Access.PageOfMembers(v.ctx, v.reader, page)
	if err != nil {
		return err
	}
	return v.show(pages.MemberList(v.frame, members))
}
