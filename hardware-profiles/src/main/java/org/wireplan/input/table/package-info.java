/** A user's table as a spreadsheet or a script saved it: its header, rows and figures. It knows no column's meaning. */
@NullMarked
package org.wireplan.input.table;

import org.jspecify.annotations.NullMarked;
