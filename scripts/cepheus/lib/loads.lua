-- Freight, passengers and mail that have been booked, and the room that is left for more.
local crew = require("lib.crew")
local damage = require("lib.damage")

local loads = {}

--- In the order in which they are booked.
loads.KINDS = { "freight", "high_pairs", "high", "middle_pairs", "middle", "low" }

--- What each kind of room is called when there is too little of it.
loads.SHORTAGES = {
  hold = "hold space",
  rooms = "staterooms",
  large_rooms = "large staterooms",
  berths = "low berths",
  stewards = "stewards",
}

--- The staterooms that are left once the crew are housed.
---@return integer
function loads.rooms_for_sale()
  return math.max(0, ship.staterooms - math.ceil(crew.count() / data.trade.crew_per_stateroom))
end

---@return integer
function loads.steward_points()
  local levels = ship.luxuries
  for _, steward in ipairs(crew.holding("steward")) do
    levels = levels + (steward.skills.steward or 0) + 1
  end
  return levels * data.trade.steward_points
end

--- Takes the room for some of a booking out of `room`.
---@param room table<string, number>
---@param kind string
---@param count number
function loads.occupy(room, kind, count)
  local booking = data.trade.bookings[kind]
  for what, each in pairs(booking and booking.takes or {}) do
    room[what] = room[what] - each * count
  end
end

--- How much of each kind of room is free.
---@return table<string, number>
function loads.room()
  local hold = ship.hold - (ship.mail_hold and data.trade.mail.reserved_tons or 0)
  local rooms = loads.rooms_for_sale()
  local room = {
    hold = damage.hits("hold") < damage.limit("hold") and hold or 0,
    rooms = rooms,
    large_rooms = math.min(ship.large_staterooms, rooms),
    berths = ship.low_berths,
    stewards = loads.steward_points(),
  }
  for _, tons in pairs(state.cargo) do
    room.hold = room.hold - tons
  end
  for _, load in ipairs(state.loads) do
    loads.occupy(room, load.kind, load.count)
  end
  return room
end

--- How many more of a booking fit, and what runs out first.
---@param room table<string, number>
---@param kind string
---@return number, string
function loads.fitting(room, kind)
  if kind ~= "freight" and not crew.has("medic") then
    return 0, "medics"
  end
  local most, shortage = math.huge, ""
  for what, each in pairs(data.trade.bookings[kind].takes) do
    local fit = math.max(0, math.floor(room[what] / each))
    if fit < most then
      most, shortage = fit, loads.SHORTAGES[what]
    end
  end
  return most, shortage
end

--- It is paid for on arrival at `to`, or with no `to` at the next port after a jump.
---@param kind string
---@param count number
---@param fare number For each.
---@param to string?
function loads.add(kind, count, fare, to)
  table.insert(state.loads, { kind = kind, count = count, fare = fare, to = to, booked = state.jumps })
end

---@param load table
---@return string
function loads.describe(load)
  local count = load.kind == "mail" and "" or load.count .. (load.kind == "freight" and " t " or " ")
  return count .. string.gsub(load.kind, "_", " ")
end

--- Everyone who is awake aboard.
---@return integer
function loads.people()
  local people = crew.count()
  for _, load in ipairs(state.loads) do
    local booking = data.trade.bookings[load.kind]
    people = people + (booking and booking.takes.rooms and booking.count * load.count or 0)
  end
  return people
end

return loads
