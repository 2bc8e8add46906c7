/** {@code compare} and {@code report}, with their answers. */
@NullMarked
package org.wireplan.cli.compare;

import org.jspecify.annotations.NullMarked;
