/** {@code plan}, {@code table} and {@code sensitivity}, with their answers. */
@NullMarked
package org.wireplan.cli.plan;

import org.jspecify.annotations.NullMarked;
