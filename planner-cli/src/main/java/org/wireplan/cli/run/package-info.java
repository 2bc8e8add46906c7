/** {@code run} and {@code validate}, with their answers. May use {@code cli.plan}. */
@NullMarked
package org.wireplan.cli.run;

import org.jspecify.annotations.NullMarked;
