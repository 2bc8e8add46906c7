package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.table.Column;
import org.wireplan.input.table.Columns;
import org.wireplan.input.table.DelimitedTable;
import org.wireplan.knob.KnobSetting;
import org.wireplan.policy.Library;

/** The columns of a user's own table that hold a run's settings: all of them as {@code NAME=VALUE}, or one variable's value. */
final class CsvVariables {
    private static final int ROWS_LOOKED_AT = 10_000;

    private final List<Column> lists = new ArrayList<>();
    private final Map<Column, String> named = new LinkedHashMap<>();

    CsvVariables(DelimitedTable table, Columns columns) {
        for (Column column : columns.left()) {
            Optional<String> variable =
                    column.name().matches("\\w+_\\w+") ? Library.variableNamed(column.name()) : Optional.empty();
            if (variable.isPresent()) {
                named.put(column, variable.get());
            } else if (table.rows().stream()
                    .map(row -> row.cell(column))
                    .distinct()
                    .limit(ROWS_LOOKED_AT)
                    .anyMatch(cell ->
                            cell.contains("=") && !KnobSetting.shownIn(cell).isEmpty())) {
                lists.add(column);
            }
        }
        columns().forEach(columns::pass);
    }

    List<Column> columns() {
        return Stream.concat(lists.stream(), named.keySet().stream()).toList();
    }

    /** A value column's name may hold some too. */
    Environment of(DelimitedTable.Row row, Column value) {
        Map<String, String> variables = KnobSetting.shownIn(value.name());
        lists.forEach(column -> variables.putAll(KnobSetting.shownIn(row.cell(column))));
        named.forEach((column, variable) ->
                variables.put(variable, row.cell(column).equalsIgnoreCase("auto") ? "" : row.cell(column)));
        return Environment.of(variables);
    }
}
