/** {@code profiles} and {@code import}, with their answers. */
@NullMarked
package org.wireplan.cli.profile;

import org.jspecify.annotations.NullMarked;
