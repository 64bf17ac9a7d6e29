local drive = require("lib.drive")
local lists = require("lib.lists")

---@return string
local function wear()
  local causes = {}
  for _, item in ipairs(drive.history()) do
    if item.wear ~= 0 then
      table.insert(causes, string.format("%d for %s", item.wear, item.cause))
    end
  end
  return drive.wear() .. (#causes > 0 and ": " .. table.concat(causes, ", ") or "")
end

---@type Procedure
return {
  about = "This system's part of `status`.",
  step = true,
  quote = true,
  run = function()
    local modifiers, rows = data.misjump.modifiers, { { "Drive wear", wear() } }
    if state.grazed then
      table.insert(rows, { "Grazed", "the drive has superficial damage" })
    end
    if drive.misjump_counts() then
      local remedy = state.uninspected and "the crew can `inspect` the drive" or "the fault is mended"
      table.insert(rows, { "Past misjump", string.format("%+d until %s", modifiers.past_misjump, remedy) })
    end
    for _, name in ipairs(lists.keys(state.faults)) do
      table.insert(rows, { "Fault", name .. ": " .. data.faults[name].remedy })
    end
    return rows
  end,
}
