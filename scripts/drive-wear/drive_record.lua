local drive = require("lib.drive")

---@param name string
---@param about string
---@return Input
local function count(name, about)
  return { name = name, type = "integer", min = 0, about = about, optional = true }
end

---@type Procedure
return {
  about = "Set the drive's history, from which its wear follows. What is not given stays as it is.",
  inputs = {
    count("rebuilds", "How often the drive has been rebuilt."),
    count("service_years", "Years since it was new or last rebuilt."),
    { name = "last_overhaul", type = "date", about = "Its last annual maintenance.", optional = true },
    count("field_repairs", "Field repairs since that overhaul."),
    count("major_damage", "Times that damage has shut it down since that overhaul."),
  },
  run = function(input)
    if input.service_years then
      state.in_service = time.stamp(time.now() + time.ahead(-input.service_years, "years"))
    elseif not state.in_service then
      state.in_service = time.stamp()
      log.note("The drive's years of service start today. For an older one: run drive_record service_years=N")
    end
    if input.last_overhaul then
      state.overhauled = time.stamp(input.last_overhaul)
    end
    state.rebuilds = input.rebuilds or state.rebuilds
    state.field_repairs = input.field_repairs or state.field_repairs
    state.major_damage = input.major_damage or state.major_damage
    return { wear = drive.announce_wear() }
  end,
}
