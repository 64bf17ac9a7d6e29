local flight = require("lib.flight")

---@type Procedure
return {
  about = "The table of crossing times, by distance and thrust.",
  quote = true,
  run = function()
    log.say("%10s%9s%9s%9s%9s%9s%9s", "km", "1 G", "2 G", "3 G", "4 G", "5 G", "6 G")
    for _, km in ipairs(data.flight.table_km) do
      local row = string.format("%10d", km)
      for thrust = 1, 6 do
        row = row .. string.format("%9s", flight.rounded(km, thrust))
      end
      log.say(row)
    end
  end,
}
